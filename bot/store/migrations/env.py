"""Alembic's entry point. The bot runs it at start, on a connection that already holds the upgrade lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
