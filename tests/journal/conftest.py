import shutil

import pytest

from tests.journal.making import ODD_TEXT, campaign, play
from warsim.journal.journal import Journal


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    campaign(folder / "short", 3)
    campaign(folder / "long", 160)
    with Journal.open(campaign(folder / "branched", 2, note=ODD_TEXT)) as journal:
        journal.undo("main", 2)
        journal.redo("main", 1)
        journal.fork("Château", "main", journal.history.at_season("main", 1))
        journal.switch("château")
        play(journal, take=1, inputs={"command": ODD_TEXT, "dice": [3, None]})
    return folder


def _copy(name):
    @pytest.fixture(name=name)
    def fixture(originals, tmp_path):
        return shutil.copy(originals / name, tmp_path / "fens.warsim")

    return fixture


short = _copy("short")
"""Three seasons: 17 records."""
long = _copy("long")
"""160 seasons, with snapshots at 50, 100 and 150."""
branched = _copy("branched")
"""Every kind of record, and text that is hard to store: 20 records."""
