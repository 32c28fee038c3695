import pytest


@pytest.fixture
def project(project_with_warm_cache):
    return project_with_warm_cache
