"""The English messages of `analysis/simulation/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "dead-end": "The game waits for a move, and none is legal.",
    "piece-made-or-lost": "A move made or lost a token or a card.",
    "worker-version-differs": "A worker has duel-dsl {found}, but the work needs {needed}.",
    "dask-not-installed": (
        "--scheduler needs Dask. In your clone of duel-dsl, run: pip install '.[cluster]'"
    ),
    "scheduler-silent": "No Dask scheduler answers at '{address}': {reason}",
    "scheduler-has-no-worker": (
        "The scheduler at '{address}' has no worker. Start one with: dask worker {address}"
    ),
    "cluster-batch-failed": (
        "The cluster could not play a batch. Is duel-dsl installed on every worker? {reason}"
    ),
}
