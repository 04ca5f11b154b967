"""The channel of a server's daily post."""

from functools import partial

from bot.ui.display import Drawing
from bot.ui.sending.replies import ChannelReply


class PostChannel(ChannelReply):
    """Sends and edits a post: without its picture, if the server's uploads are limited."""

    async def post(self, drawing: Drawing, nonce: str) -> int:
        return await self._deliver(drawing, partial(self.send_once, nonce=nonce))

    async def redraw(self, message_id: int, drawing: Drawing) -> None:
        """Edit a post. Unlike other cards, one that has been deleted is not sent again."""
        await self._deliver(drawing, partial(self._overwrite, message_id))
