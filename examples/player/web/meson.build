# The player in a browser. Each game becomes tasline-NAME.js and .wasm, which site/play.html loads.
player_scripts = [meson.current_source_dir() / 'browser.js', meson.current_source_dir() / 'canvas.js']
web_link_args = [
  '-O1',
  '-lidbfs.js',
  '-sALLOW_MEMORY_GROWTH',
  '-sENVIRONMENT=web',
  '-sEXPORTED_RUNTIME_METHODS=FS,IDBFS,callMain,ccall',
  '-sEXPORT_ES6',
  '-sINVOKE_RUN=0',
  '-sMODULARIZE',
  '-sTOTAL_STACK=5MB',
]
foreach script : player_scripts
  web_link_args += '--js-library=' + script
endforeach

player_dep = declare_dependency(
  link_whole: static_library(
    'player-web',
    files('events.c', 'main.c', 'speaker.c'),
    dependencies: session_dep,
  ),
  link_args: web_link_args,
  dependencies: session_dep,
)
net_dep = player_dep
