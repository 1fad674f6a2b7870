from games.features.fair_play import jobs
from games.features.fair_play.measures import measure
from games.models import Assessment


def assess_all(measure=measure):
    """What the job does, without its side process."""
    while game_id := jobs.claim_game():
        if game := jobs.read_game(game_id):
            jobs.store_assessment(game_id, measure(*game))


def assessed():
    """The players of all assessed games."""
    return sorted(Assessment.objects.values_list("game__seats__player", flat=True))
