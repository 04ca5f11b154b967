"""Importing this does the work that every `Fork` is then spared."""

import pkgutil
from importlib import import_module

import bot
from bot.core import i18n
from bot.warming import fill_caches, warm_up
from harness.kernels import load_each_stage_once

for module in pkgutil.walk_packages(bot.__path__, "bot."):
    if module.name not in ("bot.__main__", "bot.demo"):
        import_module(module.name)
for language in i18n.languages():
    i18n._catalogue(language)
load_each_stage_once()
warm_up()
fill_caches()
