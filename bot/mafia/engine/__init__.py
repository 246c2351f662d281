"""What every scenario shares: offers, the agenda, the night, deaths, endings and views."""
