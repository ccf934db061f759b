version: "2"
run:
  build-tags: [full]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, intrange, nilerr, revive, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
