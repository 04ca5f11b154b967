import typer

from tools.training.loop import train

typer.run(train)
