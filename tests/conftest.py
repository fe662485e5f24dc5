import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import EXAMPLES

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A scratch copy of the examples, as the working folder."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HEROPOINT_CAMPAIGN", raising=False)
    return tmp_path
