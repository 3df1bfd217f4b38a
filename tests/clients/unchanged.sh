#!/usr/bin/env bash
# If one of these clients fails, mend the library. What a later release adds gets a new client.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

the_clients_of_the_first_release_are_unchanged() {
    cd "$root/tests/clients" || return
    sha256sum --check --strict <<'END'
9c6fb0263a437baa0277effb0d272cc28e6a90e1327738701d905b7f9d5b7ba7  dungeon.cpp
e841b5c60726e27a323a4055469e69f04a0f8a7e93c1a9c420562e9a7eb659db  ggpo_port.c
d48afdd8eba97ab35c372d63761671d33ce03bfe6addb9334d3c61cd04b44373  lander.py
1ff4698316eae41e94a4a1d3af85935601675ea6dec04b1879c2e19f46cfeb77  null_arguments.py
f186fc6b4d49615cd4319ac24ef83416083e947053bb82671f5e111b81b6ce50  spine.c
END
}

check the_clients_of_the_first_release_are_unchanged
