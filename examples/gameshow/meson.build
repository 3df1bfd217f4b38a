# The rules, the bots and the directors need neither SDL nor the player's code.
gameshow_rules_sources = files(
  'backstage.c',
  'choice.c',
  'choice_bot.c',
  'choice_director.c',
  'hoop.c',
  'hoop_ball.c',
  'hoop_bot.c',
  'intermission.c',
  'prizes.c',
  'production.c',
  'scene.c',
  'script.c',
  'show.c',
  'title.c',
  'title_bot.c',
  'typing.c',
  'typing_bot.c',
)

gameshow_rules_dep = declare_dependency(
  link_with: static_library(
    'gameshow-rules',
    gameshow_rules_sources,
    include_directories: include_directories('..'),
    dependencies: tasline_dep.partial_dependency(includes: true),
  ),
  include_directories: include_directories('..'),
  dependencies: math_dep,
)
