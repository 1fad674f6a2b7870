from games.features.maintenance.actions import turn_off
from games.features.maintenance.resuming import steps_to_resume


def end_maintenance():
    """With what a worker does next."""
    turn_off()
    for step in steps_to_resume():
        step()
