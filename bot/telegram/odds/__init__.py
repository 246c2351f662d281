"""The /odds command: worker processes, the chart and the wording. Only `routes` needs aiogram."""
