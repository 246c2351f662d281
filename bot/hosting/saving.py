"""The JSON in which rooms and outgoing messages are saved."""

import msgspec

# msgspec takes only a plain str, and `Markup` is a subclass. For anything else this hook raises.
to_json = msgspec.json.Encoder(enc_hook=str.__str__).encode
