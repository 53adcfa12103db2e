import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from workspace import Workspace

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=300,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("BOW_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def here(tmp_path):
    return Workspace(tmp_path)
