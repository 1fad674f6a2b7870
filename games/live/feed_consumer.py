"""The socket of a feed."""

from typing import Any

from emperor_site.common.refusals import Invalid

from .feeds import Source
from .messages import Request
from .queueing import QueueingConsumer


class FeedConsumer(QueueingConsumer):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source, self.kind = source, source.name

    async def enter(self) -> None:
        scope: Any = self.scope
        key = self.source.key_for(self.viewer.user_id, **scope["url_route"]["kwargs"])
        self.cleanup.enter_context(self.hub.feeds.followed(self.source, key, self.viewer))

    async def answer_next(self) -> None:
        if self.inbox.popleft() is Request.PING:
            self.pong()
        else:
            self.send_error(Invalid("This socket takes only `ping`, and not too often."))
