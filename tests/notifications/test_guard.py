"""Which addresses may be called. These are pure functions: nothing here is looked up or connected to."""

import pytest

from infra.problems import Problem
from notifications.delivery.guard import check_addresses, check_url

PUBLIC = ["93.184.215.14", "2606:2800:21f:cb07::1", "64:ff9b::5db8:d70e"]
NOT_PUBLIC = """
    0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 127.8.8.8 169.254.1.1 172.16.0.1 192.0.0.9 192.0.2.1 192.168.1.1
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1
    2001::1 2001:db8::1 2002:a00:1::1 fc00::1 fe80::1 fec0::1 ff02::1
""".split()  # noqa: SIM905


def url_of(address):
    return f"https://[{address}]/hook" if ":" in address else f"https://{address}/hook"


@pytest.mark.parametrize("address", PUBLIC)
def test_a_public_address_may_be_called(address):
    check_addresses("chat.example", [address])
    assert check_url(url_of(address)) == address


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_any_other_is_refused_as_a_host_and_among_a_names_addresses(address):
    with pytest.raises(Problem, match="only public"):
        check_url(url_of(address))
    with pytest.raises(Problem, match="only public"):
        check_addresses("chat.example", [*PUBLIC, address])


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        *(
            (f"https://{host}/", "only public")
            for host in ("localhost", "2130706433", "0x7f.1", "127.1", "0177.0.0.1")
        ),
        *((f"{scheme}://chat.example/", "must start") for scheme in ("http", "ftp")),
        ("https://name:word@chat.example/", "user name"),
        *(
            (url, "not a web address")
            for url in ("", "chat.example/x", "https://[::1/", "https://a.example:99999/")
        ),
        *((f"https://a.example{odd}b.example/", "not a web address") for odd in "\\ \n\0。"),
    ],
)
def test_an_odd_address_is_refused_with_its_reason(url, reason):
    with pytest.raises(Problem, match=reason):
        check_url(url)


def test_the_operator_allows_only_the_hosts_listed(settings):
    settings.PRIVATE_HOSTS = {"chat", "10.0.0.1"}
    assert (check_url("http://CHAT:8065/x"), check_url("http://10.0.0.1/")) == ("chat", "10.0.0.1")
    check_addresses("chat", ["10.9.9.9"])
    check_addresses("other.example", ["10.0.0.1"])
    for url in ("http://chat.example/", "https://10.0.0.2/", "ftp://chat/"):
        with pytest.raises(Problem):
            check_url(url)
