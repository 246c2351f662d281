"""Logging that cannot leak: our events carry fixed words only, and libraries' messages lose their text."""

import logging
import sys
import traceback
from pathlib import Path

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger


def configure_logging(level_name: str) -> None:
    level = logging.getLevelNamesMapping()[level_name.upper()]
    renderer: Processor = (
        structlog.dev.ConsoleRenderer() if sys.stdout.isatty() else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso", utc=True),
            _describe_error,
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stdout),
    )
    logging.basicConfig(handlers=[_Withheld()], level=max(level, logging.WARNING), force=True)
    logging.captureWarnings(True)
    log = structlog.get_logger()
    sys.excepthook = lambda _type, error, _traceback: log.critical("crash", error=error)
    sys.unraisablehook = lambda unraisable: log.error("unraisable", error=unraisable.exc_value)


def _describe_error(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    """Keeps an exception's type and where it passed. Its text may hold the token, an id or a message."""
    error = event.get("error")
    if isinstance(error, BaseException):
        event["error"] = type(error).__name__
        event["trace"] = [
            f"{'/'.join(Path(frame.f_code.co_filename).parts[-2:])}:{line} {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
    return event


class _Withheld(logging.Handler):
    """Says that a library complained, and where, but not in what words."""

    def emit(self, record: logging.LogRecord) -> None:
        error = {"error": record.exc_info[1]} if record.exc_info else {}
        place = f"{record.module}:{record.lineno}"
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        structlog.get_logger().log(level, "library", logger=record.name, place=place, **error)
