"""A user's standing in a chat."""

from dataclasses import dataclass
from typing import Literal

from bot.sandbox.errors import Json
from bot.sandbox.users import User

Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]
Sendable = Literal["text messages", "photos", "voice notes"]

_PERMISSION_TO_SEND: dict[Sendable, str] = {
    "text messages": "can_send_messages",
    "photos": "can_send_photos",
    "voice notes": "can_send_voice_notes",
}
EVERYTHING = frozenset(_PERMISSION_TO_SEND)
_OTHER_PERMISSIONS = """can_send_audios can_send_documents can_send_videos can_send_video_notes can_send_polls
    can_send_other_messages can_add_web_page_previews can_react_to_messages can_edit_tag can_change_info
    can_invite_users can_pin_messages can_manage_topics"""
_OTHER_ADMIN_RIGHTS = """can_be_edited can_manage_video_chats can_restrict_members can_promote_members
    can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories
    can_send_welcome_messages"""


@dataclass(frozen=True)
class Member:
    user: User
    status: Status = "member"
    can_delete: bool = False
    anonymous: bool = False
    may_not_send: frozenset[Sendable] = frozenset()

    @property
    def is_present(self) -> bool:
        return self.status not in ("left", "kicked")

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")

    def to_json(self) -> Json:
        return {"user": self.user.to_json(), "status": self.status} | self._rights()

    def _rights(self) -> Json:
        match self.status:
            case "creator":
                return {"is_anonymous": self.anonymous}
            case "administrator":
                return dict.fromkeys(_OTHER_ADMIN_RIGHTS.split(), False) | {
                    "is_anonymous": self.anonymous,
                    "can_manage_chat": True,
                    "can_delete_messages": self.can_delete,
                }
            case "restricted":
                sending = {name: kind not in self.may_not_send for kind, name in _PERMISSION_TO_SEND.items()}
                others = dict.fromkeys(_OTHER_PERMISSIONS.split(), False)
                return {"is_member": True, "until_date": 0, **others, **sending}
            case "kicked":
                return {"until_date": 0}
            case "member" | "left":
                return {}
