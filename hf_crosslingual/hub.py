"""Upload folders to the Hub, and put the Hub's failures into plain words."""

import contextlib
from collections.abc import Iterator

from .errors import HubError


@contextlib.contextmanager
def explained_hub_errors(repo_id: str) -> Iterator[None]:
    """Turn the client's errors about `repo_id` into one message that says what to do."""
    from huggingface_hub import errors

    try:
        yield
    except errors.RepositoryNotFoundError as error:
        raise HubError(f"{repo_id} is neither a folder nor a repository on the Hub.") from error
    except Exception as error:
        raise HubError(f"{repo_id}: {error}") from error
