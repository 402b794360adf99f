"""Where the site is to be published, as `make site URL=... REPO=...` says."""

import re
from typing import NamedTuple
from urllib.parse import quote

# A folder on the web, such as https://example.org:8000/~ada/halving/. It goes into links and a pip command, so it
# has no character that means something to Markdown, HTML or a shell.
URL = re.compile(r"https?://[a-z0-9][a-z0-9.-]*(:\d{1,5})?(/([\w.~+@-]|%[0-9a-f]{2})+)*/?", re.ASCII | re.IGNORECASE)
# A repository on GitHub, such as ada/halving.
REPO = re.compile(r"[a-z0-9][\w-]*/\.?\w[\w.-]*(?<!\.git)", re.ASCII | re.IGNORECASE)


class Address(NamedTuple):
    """The site's URL, which ends in a slash, and its repository on GitHub. Each is empty if it is not known."""

    url: str = ""
    repo: str = ""

    def colab(self, notebook: str) -> str:
        """Return the link that opens a notebook's published copy, which installs Halving, in Colab."""
        return f"https://colab.research.google.com/github/{self.repo}/blob/published-notebooks/notebooks/{notebook}"

    def binder(self, notebook: str) -> str:
        """Return the link that has Binder build the repository, and open a notebook."""
        return f"https://mybinder.org/v2/gh/{self.repo}/HEAD?labpath={quote(f'notebooks/{notebook}', safe='')}"


def _on_github_pages(repo: str) -> str:
    owner, name = repo.split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def read_address(url: str, repo: str) -> Address:
    """Check the two settings. With a repository and no URL, the site is on that repository's GitHub Pages."""
    if repo and not REPO.fullmatch(repo):
        raise ValueError(f"REPO must be the owner and name of a GitHub repository, such as ada/halving, not {repo!r}.")
    if not url:
        return Address(_on_github_pages(repo), repo) if repo else Address()

    is_a_page = url.lower().endswith((".html", ".htm"))
    if is_a_page or not URL.fullmatch(url):
        raise ValueError(
            f"URL must be the address of the site's folder, such as https://example.org/halving/, not {url!r}. "
            "Copy it from a browser, and leave out any page's name, ? or #."
        )
    return Address(url.removesuffix("/") + "/", repo)
