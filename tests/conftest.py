import os
from pathlib import Path

import pytest

# What the shipped networks still get wrong, as docs/accuracy.md lists it. Mend these with training.
KNOWN_MISREADINGS = {
    "test_a_stroke_that_belongs_there_crosses_nothing_out[4-strokes2]": "a 4 of three strokes",
    "test_a_stroke_that_belongs_there_crosses_nothing_out[-1-strokes3]": "an unsure -+",
    "test_maths_is_sure_only_where_it_is_expected[half.png-1/2]": "an unsure 112",
    "test_the_strokes_of_a_large_digit_are_not_taken_for_ruling[0.04-41]": "a 1 at the very edge is lost",
    "test_ruling_through_the_digits[True-#333]": "a point on a black grid is lost, and the number unsure",
    "test_a_dotted_upright_rule_is_no_stem": "the rule is read as I",
    "test_phone_photos[-1-squared]": "an unsure number on blank squared paper",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if reason := KNOWN_MISREADINGS.get(item.name):
            item.add_marker(pytest.mark.xfail(reason=reason, raises=AssertionError))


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
