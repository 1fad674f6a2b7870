from accounts.models import User
from games.models import Rating


def rate(username, mu, variant="emperor", races=5, **fields):
    """The user, who is made if need be."""
    user, _ = User.objects.get_or_create(username=username, **fields)
    Rating.objects.create(user=user, variant=variant, mu=mu, races=races)
    return user
