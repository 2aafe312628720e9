from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest
from browser import Page, Site, browsing, serving


@pytest.fixture
def site() -> Iterator[Site]:
    with serving() as served:
        yield served


@pytest.fixture
def open_page(site: Site) -> Iterator[Callable[..., Page]]:
    """Opens the site, or a `url`, in a new browser. It takes Page's options."""
    with ExitStack() as stack:

        def opener(url: str = site.url, **options: Any) -> Page:
            return stack.enter_context(browsing(url, **options))

        yield opener
