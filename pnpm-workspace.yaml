packages:
  - packages/*
  - tools/*

engineStrict: true
updateNotifier: false
allowBuilds:
  esbuild: false

# The root package.json spells its versions out: npm, which knows no catalog, reads it to install from a git URL.
catalog:
  "@types/node": 20.19.43
  esbuild: 0.28.2
  fast-check: 4.11.1
  tsx: 4.23.16
  typescript: 7.1.2
  vitest: 4.1.12
