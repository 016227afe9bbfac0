"""Mounts a folder as a file system that keeps the case of names but ignores it.

Usage: ignore-case-fs.py BACKING_FOLDER MOUNT_POINT macOS|Linux. It runs until it is unmounted.
As on Linux's own such file systems, the last makes a rename between two spellings of one name do nothing.
"""

import os
import sys

from fusepy import FUSE, Operations

BACKING, MOUNT_POINT, SYSTEM = sys.argv[1:]
STAT_FIELDS = "st_mode st_ino st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime".split()


def find(path):
    found = BACKING
    for name in filter(None, path.split("/")):
        if not os.path.lexists(f"{found}/{name}"):
            name = next((each for each in os.listdir(found) if each.lower() == name.lower()), name)
        found = f"{found}/{name}"
    return found


def on_found_path(call):
    return lambda _, path, *rest: call(find(path), *rest)


class IgnoreCase(Operations):
    chmod = on_found_path(os.chmod)
    mkdir = on_found_path(os.mkdir)
    open = on_found_path(os.open)
    readlink = on_found_path(os.readlink)
    rmdir = on_found_path(os.rmdir)
    unlink = on_found_path(os.unlink)
    utimens = on_found_path(os.utime)

    def getattr(self, path, handle=None):
        stats = os.lstat(find(path))
        return {field: getattr(stats, field) for field in STAT_FIELDS}

    def readdir(self, path, handle):
        return [".", "..", *os.listdir(find(path))]

    def create(self, path, mode):
        return os.open(find(path), os.O_RDWR | os.O_CREAT, mode)

    def read(self, path, size, offset, handle):
        return os.pread(handle, size, offset)

    def write(self, path, data, offset, handle):
        return os.pwrite(handle, data, offset)

    def truncate(self, path, size, handle=None):
        os.truncate(find(path), size)

    def release(self, path, handle):
        os.close(handle)

    def symlink(self, path, target):
        os.symlink(target, find(path))

    def link(self, path, existing):
        os.link(find(existing), find(path))

    def rename(self, old, new):
        if SYSTEM == "Linux" and find(old) == find(new):
            return
        os.rename(find(old), find(new))
        os.rename(find(new), f"{find(os.path.dirname(new))}/{os.path.basename(new)}")


# The kernel must remember nothing, since it does not know that two names are one file.
FUSE(IgnoreCase(), MOUNT_POINT, foreground=True, nothreads=True, entry_timeout=0, attr_timeout=0)
