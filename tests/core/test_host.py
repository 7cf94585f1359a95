from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from gtl_core.host import Cancelled, Host, abandonable, cancellable, check_cancelled, hosted_by, in_this_job


@pytest.fixture
def cancel():
    with hosted_by(Host((asked := Event()).is_set, lambda _: None)):
        yield asked


def test_a_loop_stops_at_the_next_item(cancel):
    done = []
    with pytest.raises(Cancelled):
        for number in cancellable(range(9)):
            done.append(number)
            if number == 2:
                cancel.set()
    assert done == [0, 1, 2]


def test_only_the_jobs_own_threads_are_cancelled(cancel):
    def work():
        cancel.set()
        check_cancelled()

    started = []
    with ThreadPoolExecutor(1) as pool:
        running, queued = pool.submit(in_this_job(work)), pool.submit(in_this_job(started.append), 1)
        another_job = pool.submit(work)
    assert isinstance(running.exception(), Cancelled) and isinstance(queued.exception(), Cancelled)
    assert not started and another_job.exception() is None


def test_a_long_call_gives_its_result_or_its_error(cancel):
    assert abandonable(int, "17", base=8) == 15
    with pytest.raises(ZeroDivisionError):
        abandonable(divmod, 1, 0)


def test_a_cancelled_job_does_not_wait_for_a_long_call(cancel):
    may_end, ended = Event(), Event()

    def long_call():
        cancel.set()
        may_end.wait(60)
        ended.set()

    with pytest.raises(Cancelled):
        abandonable(long_call)
    assert not ended.is_set()
    may_end.set()
