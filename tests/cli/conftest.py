import shutil

import pytest

from tests.cli.vale import JOURNAL, SEASONS, VALE
from warsim import Campaign


@pytest.fixture(scope="session")
def played_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    (folder / "vale.toml").write_text(VALE, encoding="utf-8")
    with Campaign.new(folder / "vale.toml", folder / JOURNAL, seed=1) as campaign:
        campaign.advance(SEASONS)
    return folder


@pytest.fixture
def played(warsim, played_folder, tmp_path):
    """The `warsim` fixture, in a folder that holds vale.toml and six seasons of it."""
    shutil.copytree(played_folder, tmp_path, dirs_exist_ok=True)
    return warsim
