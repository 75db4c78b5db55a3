"""A git repository that stands for Kai's public one."""

from pathlib import Path
import subprocess

_AUTHOR = "-c", "user.name=Kai", "-c", "user.email=kai@example.com"


class ReleaseError(RuntimeError):
    """scripts/release refused."""


def git(*arguments):
    subprocess.run(["git", *_AUTHOR, *arguments], check=True)


def publish(tree, folder):
    """Commit a work tree as it is now to a new repository, and return its URL."""
    git("init", "--quiet", "--bare", "--initial-branch", "main", folder)
    repository = "-C", tree, "--git-dir", folder, "--work-tree", tree
    git(*repository, "add", "--all")
    git(*repository, "commit", "--quiet", "--no-gpg-sign", "--message", "Publish")
    return folder.as_uri()


def clone(url, folder):
    git("clone", "--quiet", url, folder)
    return folder


def release(checkout, tag, folder):
    """Run a checkout's scripts/release, and return the archive."""
    result = subprocess.run(
        [checkout / "scripts/release", tag, folder],
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        raise ReleaseError(result.stderr)
    return Path(result.stdout.strip())
