"""Dask can leave a task open for ever when its scheduler goes. On a real cluster that is a race."""

from concurrent.futures import CancelledError, Future
from unittest.mock import Mock

import pytest

from colunas._cli import watch
from colunas._cli.cluster import WatchedCluster


@pytest.mark.parametrize("change", [{"status": "closed"}, {"nthreads.side_effect": OSError}])
def test_a_task_that_dask_forgets_is_cancelled(monkeypatch, change):
    monkeypatch.setattr(watch, "_LOOK_SECONDS", 0.01)
    client = Mock(status="running", nthreads=Mock(return_value={"worker": 1}))
    client.get_executor().submit.return_value = Future()
    with WatchedCluster(client, "the scheduler") as executor:
        task = executor.submit(print)
        client.configure_mock(**change)
        with pytest.raises(CancelledError):
            executor.wait([task])
