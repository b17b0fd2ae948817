"""The options of a run, and the fixture that every benchmark records into."""

import gc

import pytest
from recorder import Recorder


def pytest_addoption(parser):
    parser.addoption("--folder", help="a folder of patterns that Golly's collection lacks, such as Gemini")


def pytest_configure(config):
    config.pluginmanager.register(Recorder(), "recorder")


@pytest.fixture
def results(pytestconfig):
    gc.collect()  # so that no benchmark pays for what the one before it left
    return pytestconfig.pluginmanager.get_plugin("recorder").results
