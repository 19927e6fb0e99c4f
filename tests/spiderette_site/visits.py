"""What a visitor and Prometheus do to a whole site, which shares no database with the tests."""

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.clients import Client
from tests.processes import eventually


def fetch(url, **options):
    return httpx.get(url, timeout=60, trust_env=False, verify=False, **options)


def new_guest(url):
    return Client(url, Client(url).post("guests/").json()["token"])


def once_a_deal_is_ready(client, path, **body):
    def granted():
        answer = client.post(path, **body)
        assert answer.status_code in (200, 201, 503), answer.text
        return answer.is_success and answer.json()

    return eventually(granted, seconds=400, every=0.5)


def start_race(host, rival):
    race = host.post("races/", mode="spiderette-1").json()["id"]
    assert rival.post(f"races/{race}/join/").is_success
    once_a_deal_is_ready(host, f"races/{race}/start/")
    return race, [player.get(f"races/{race}/").json()["game"] for player in (host, rival)]


def after_countdown(table):
    if table.state["status"] == "waiting":
        table.until(lambda message: message.get("status") == "playing")
    return table


def scrape(url, token):
    """Each sample's value by its name and label values, like `("spiderette_sockets", "GameSocket")`."""
    answer = fetch(f"{url}/metrics", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
    samples = (sample for family in text_string_to_metric_families(answer.text) for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}
