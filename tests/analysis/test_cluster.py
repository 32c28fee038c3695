"""On a real cluster of worker processes, all on this machine."""

import shutil
import socket
from importlib import import_module

import distributed
import psutil
import pytest
from distributed import Client, LocalCluster

from duel_dsl import DuelError
from duel_dsl.analysis.simulation import cluster
from duel_dsl.analysis.simulation.games import Plan
from duel_dsl.analysis.simulation.running import run_games
from duel_dsl.bots.built_in import random_bot

PLAN = Plan((random_bot, random_bot), seed=3)


@pytest.mark.slow
def test_the_result_is_the_same_though_a_worker_is_stopped_midway(project):
    project.pack("quick", "change: {settings: {prestige-to-win: 8}}")
    rules = project.load("quick")
    shutil.rmtree(project.folder / "rules")
    workers = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with workers, Client(workers) as client:
        victims = [psutil.Process(next(iter(workers.workers.values())).pid)]
        assert len(client.nthreads()) == 2

        def stop_a_worker(played):
            if victims:
                victims.pop().kill()

        there = run_games(
            rules, PLAN, 800, scheduler=workers.scheduler_address, progress=stop_a_worker
        )
    assert not victims
    assert there.tally.games == 800
    assert there.tally == run_games(rules, PLAN, 800).tally


def test_an_address_with_no_scheduler_is_an_error(project, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 1)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(DuelError, match="No Dask scheduler answers"):
            run_games(
                project.load("base"),
                PLAN,
                1,
                scheduler=f"tcp://127.0.0.1:{unanswered.getsockname()[1]}",
            )


@pytest.fixture
def threads():
    """A cluster inside this process, which starts in a moment."""
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as workers:
        yield workers


def test_the_loss_of_the_last_worker_is_an_error(project, threads, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_FOR_A_WORKER", 0.5)
    with pytest.raises(DuelError, match="has no worker"):
        run_games(
            project.load("base"),
            PLAN,
            4000,
            scheduler=threads.scheduler_address,
            progress=lambda played: threads.scale(0),
        )


def test_a_worker_that_lacks_a_module_names_it(threads):
    with pytest.raises(DuelError, match="cannot import 'my_bots'"):
        list(cluster.on_cluster(threads.scheduler_address, import_module, ["my_bots"]))


def test_a_failure_under_another_version_of_dask_names_both(threads, monkeypatch):
    theirs = distributed.__version__
    monkeypatch.setattr(cluster._Cluster, "_own_version", "1.0")
    with pytest.raises(DuelError, match=rf"has Dask {theirs}, .* the Dask 1\.0 that is here"):
        list(cluster.on_cluster(threads.scheduler_address, int, ["not a number"]))
