"""Start `halving lab` on this machine, for one test."""

import json
import os
import secrets
import subprocess
import time
from contextlib import contextmanager


@contextmanager
def running_lab(command, scratch):
    """Yield the address and token of a JupyterLab that serves scratch/notebooks."""
    places = {name: str(scratch / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")}
    # The reader may have another "python3" kernel installed. This one cannot start, so using it would fail.
    decoy = scratch / "elsewhere/kernels/python3"
    decoy.mkdir(parents=True)
    (decoy / "kernel.json").write_text('{"argv": ["false"], "display_name": "Other", "language": "python"}', "utf-8")
    token = secrets.token_hex()
    environment = os.environ | places | {"JUPYTER_TOKEN": token, "JUPYTER_PATH": str(scratch / "elsewhere")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
    ]
    options.append("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
    with (scratch / "lab.log").open("wb") as log:
        server = subprocess.Popen([*command, "lab", "notebooks", *options], cwd=scratch, env=environment, stderr=log)
    try:
        for _ in range(600):
            if list(scratch.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html")) or server.poll() is not None:
                break
            time.sleep(0.1)
        records = list(scratch.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json"))
        assert records, (scratch / "lab.log").read_text(encoding="utf-8")
        time.sleep(1)  # the record is written just before the port opens
        yield json.loads(records[0].read_bytes())["url"], token
    finally:
        server.terminate()
        server.wait(60)
