from backlog.jobs import work_off_backlog


def work_off():
    """Does all that is due in the backlog, as the worker would."""
    while work_off_backlog():
        pass
