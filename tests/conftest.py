import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data_folder():
    """The folder of public data sets, which the repository does not hold."""
    folder = os.environ.get("INKDIGIT_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the public data sets: set INKDIGIT_DATA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A fresh build of the site. Tests that change it work on a copy."""
    from inkdigit.host.site.build import build_site

    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
