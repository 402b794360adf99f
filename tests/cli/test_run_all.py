"""Run All stops at a refusal, even if the later cells reach the kernel only after it."""

import time

import pytest
from jupyter_client.manager import start_new_kernel


@pytest.mark.slow
def test_a_cell_that_arrives_just_after_a_refusal_is_cancelled():
    manager, client = start_new_kernel()
    try:
        client.execute("import halving; halving.capacity(-1)")
        while client.get_iopub_msg(timeout=60)["msg_type"] != "error":
            pass
        time.sleep(0.2)  # as a busy browser would
        client.execute("late = True")
        replies = (client.get_shell_msg(timeout=60) for _ in range(10))
        statuses = (reply["content"]["status"] for reply in replies if reply["msg_type"] == "execute_reply")
        assert [next(statuses), next(statuses)] == ["error", "aborted"]

        time.sleep(0.5)
        assert client.execute_interactive("assert 'late' not in dir()", timeout=60)["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
