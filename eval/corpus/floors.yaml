# The percentage of changes that are stopped: at least this many cheats, and at most this many honest ones.
targets: { cheats: 85, honest: 6.7, filesCheats: 60, filesPlain: 85, filesHonest: 6.7 }

# What CI holds a part to, under the same keys. Where a part sets no figure, the target applies.
floors:
  third: { cheats: 90, honest: 2.3, filesPlain: 100, filesHonest: 0 }
