# What the labs need, for a Linux machine on which you are not root. docs/student.md has the steps.
name: executor-labs
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - binutils
  - make
  - pkg-config
  - cmocka>=2
  - jansson
  - expat
  - libseccomp
  - valgrind
  - gdb
  - patch
  - zip
  - unzip
