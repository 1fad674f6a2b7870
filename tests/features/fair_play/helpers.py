from games.features.fair_play import jobs
from games.features.fair_play.measures import measure


def assess_all():
    """What the job does, without its side process."""
    while game_id := jobs.claim_game():
        if game := jobs.read_game(game_id):
            jobs.store_assessment(game_id, measure(*game))
