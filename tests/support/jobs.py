"""The job queue in this process, with the test as its worker."""

from playground.jobs.models import Urgency
from playground.jobs.queue import task_of


def lose_messages():
    for urgency in Urgency:
        task_of(urgency).huey.flush()


def work(*urgencies):
    """Until these queues, or all, are empty."""
    for urgency in urgencies or Urgency:
        huey = task_of(urgency).huey
        while message := huey.dequeue():
            huey.execute(message)
