"""What Discord accepts, but its real clients then show badly. Each check returns the fault."""

import re

COMPONENTS_V2 = 1 << 15


def fault_in_message(body):
    notified = set(map(str, (body.get("allowed_mentions") or {}).get("users", [])))
    if notified and body.get("flags", 0) & COMPONENTS_V2:
        return "a notification with no content, which is blank on a lock screen"
    if set(re.findall(r"(?<!\\)<@!?(\d+)>", str(body))) - notified:
        return "a mention that notifies nobody, and so may read @unknown-user"
    return None


class Forms:
    """Clients keep what was typed in a form under its `custom_id`."""

    def __init__(self):
        self._opened = set()

    def fault_in_opening(self, user_id, custom_id):
        if (user_id, custom_id) in self._opened:
            return "a form that would come back filled in"
        self._opened.add((user_id, custom_id))
        return None
