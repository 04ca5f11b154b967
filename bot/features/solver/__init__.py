"""The bot finding somebody's secret."""
