"""What is sent where, and what happens when the judge fails. All against a stand-in."""

import json
import logging
from dataclasses import replace

import httpx2
import pytest
from huggingface_hub import constants, set_client_factory
from huggingface_hub.utils._http import default_client_factory
from stand_in_judge import CONTROL_ANSWERS, completion, entries_of

from hf_crosslingual.errors import InputError
from hf_lexrel.audit.checks.problems import Problem
from hf_lexrel.audit.findings import NO_REPLY, Finding
from hf_lexrel.audit.second_reader.cases import Case
from hf_lexrel.audit.second_reader.reader import SecondReader
from hf_lexrel.termbases.entries import GlossaryEntry


def cases(count):
    """The later an entry, the more suspicious."""
    entries = (GlossaryEntry(f"word{at}", f"Wort{at}", at, [], x_language="en", y_language="de") for at in range(count))
    return [Case(Finding(one, "other", {}, one.line / count / 2, False, True), lambda text: True) for one in entries]


def read(server, own, limit=None, model="stand-in"):
    return SecondReader.at(model, server.url, limit).reread(own, 0.8)


def unjudged(findings):
    return [finding.entry.line for finding in findings if finding.unjudged == NO_REPLY]


def holds(body, translation):
    return translation in (entry["translation"] for entry in entries_of(body))


def test_entries_go_in_batches_after_the_controls_and_after_a_notice(server, caplog):
    caplog.set_level(logging.INFO, "hf_lexrel")
    notices = []
    server.fault = lambda body: notices.append(caplog.text)
    server.answers["Wort7"] = {"relation": "broader"}
    findings = read(server, cases(45))
    assert [len(entries_of(body)) for *_, body in server.requests] == [10, 20, 20, 5]
    assert f"Sending 45 entries to stand-in at {server.url}." in notices[1]
    assert server.requests[1][2]["response_format"]["json_schema"]["schema"]["required"] == ["verdicts"]
    assert [finding.entry.line for finding in findings] == list(range(45))
    assert [(one.entry.y, one.verdict) for one in findings if one.flagged] == [("Wort7", "broader")]


def test_the_cap_sends_the_most_suspicious_and_leaves_the_rest_as_they_were(server):
    own = cases(30)
    for _ in range(2):
        findings = read(server, own, limit=3)
        assert server.translations == ["Wort29", "Wort28", "Wort27"]
        assert findings[:27] == [case.finding for case in own[:27]]


def test_a_repeated_run_sends_only_what_changed_and_another_judge_is_asked_afresh(server):
    own = cases(30)
    first = read(server, own + own)
    assert len(server.translations) == 30
    server.requests.clear()
    assert read(server, own + own) == first
    assert not server.requests
    own[0] = own[0]._replace(finding=replace(own[0].finding, problems=(Problem("typo", "A new hint."),)))
    own[1] = own[1]._replace(finding=replace(own[1].finding, entry=replace(own[1].finding.entry, x_context="new")))
    read(server, own)
    assert server.translations == ["Wort1"]
    read(server, own, model="another")
    assert len(server.translations) == 31


def test_a_run_that_loses_its_judge_keeps_what_it_paid_for_and_the_next_sends_the_rest(server, assets_cache, caplog):
    server.fault = lambda body: holds(body, "Wort39") and (402, {}, "No credit left")
    assert unjudged(read(server, cases(60))) == list(range(40))
    assert len(server.batches) == 2
    assert "No credit left" in caplog.text
    (cache,) = assets_cache.rglob("*.jsonl")
    cache.write_bytes(cache.read_bytes()[:-5])  # as if the run had been killed while it wrote
    server.fault, server.requests = lambda body: None, []
    assert not unjudged(read(server, cases(60)))
    assert len(server.translations) == 41
    read(server, cases(60))
    assert len(server.translations) == 41


@pytest.mark.parametrize("relation", ["same", "different", "unsure", "perhaps"])
def test_a_judge_that_fails_the_controls_sees_no_entry_and_may_try_again(server, relation):
    server.answers = {text: {"relation": relation} for text in CONTROL_ANSWERS}
    with pytest.raises(InputError, match="is refused, and none of your entries was sent"):
        read(server, cases(3))
    assert not server.batches
    server.answers = CONTROL_ANSWERS
    assert not unjudged(read(server, cases(3)))


def test_rate_limits_and_broken_connections_are_retried(server, waits):
    faults = [(429, {"Retry-After": 7}, ""), (503, {}, ""), "hang up"]
    server.fault = lambda body: holds(body, "Wort0") and faults and faults.pop(0)
    assert not unjudged(read(server, cases(3)))
    assert waits == [7, 4, 8]


@pytest.mark.parametrize(("headers", "tries"), [({}, 7), ({"Retry-After": 86400}, 1)])
def test_a_limit_that_does_not_lift_ends_the_judging(server, headers, tries):
    server.fault = lambda body: holds(body, "Wort49") and (429, headers, "")
    assert len(unjudged(read(server, cases(50)))) == 50
    assert len(server.batches) == tries


def test_an_entry_with_no_valid_reply_is_unjudged_and_takes_no_other_along(server):
    server.answers["Wort3"] = None
    server.fault = lambda body: holds(body, "Wort12") and (400, {}, "Too long")
    assert unjudged(read(server, cases(30))) == [3, 12]


@pytest.mark.parametrize("body", ["<html>", "[]", {"choices": []}, {"choices": [{"message": {"content": None}}]}])
def test_a_server_that_only_talks_nonsense_is_soon_given_up(server, body):
    read(server, [])
    server.fault = lambda _: (200, {}, body)
    assert len(unjudged(read(server, cases(1000)))) == 1000
    assert len(server.batches) <= 30


def test_a_server_that_refuses_the_schema_is_asked_without_it(server):
    server.fault = lambda body: "response_format" in body and (400, {}, "Unknown field")
    assert not unjudged(read(server, cases(30)))
    assert ["response_format" in body for *_, body in server.requests] == [True, False, False, False]


def test_a_server_that_is_down_is_reported_at_once(server, waits):
    server.shutdown()
    server.socket.shutdown(2)  # the port stays this test's
    with pytest.raises(OSError, match=f"{server.url} cannot be reached"):
        read(server, cases(1))
    assert not waits


def test_the_hugging_face_token_goes_to_no_other_address(server, monkeypatch):
    read(server, cases(1), model=None)
    assert len(server.requests) == 3
    assert "hf_dummy" not in str(server.requests)
    with pytest.raises(InputError, match="give its address with `judge_url`"):
        SecondReader.at(server.url, None)
    monkeypatch.setenv("LEXREL_JUDGE_KEY", "hf_dummy")
    with pytest.raises(InputError, match="holds a Hugging Face token"):
        read(server, cases(1), model=None)
    assert len(server.requests) == 3


def test_a_servers_own_key_is_sent_and_never_printed(server, monkeypatch):
    monkeypatch.setenv("LEXREL_JUDGE_KEY", "dummy-key\n")
    server.fault = lambda body: (401, {}, "Wrong key: dummy-key")
    with pytest.raises(OSError, match=r"401: Wrong key: \*\*\*. .*LEXREL_JUDGE_KEY"):
        read(server, cases(1))
    assert server.requests[0][1]["Authorization"] == "Bearer dummy-key"


def test_entries_for_a_local_server_follow_no_redirection_and_no_proxy(server, start_server, monkeypatch):
    other = start_server()
    monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    server.fault = lambda body: holds(body, "Wort0") and (307, {"Location": f"{other.url}/chat/completions"}, "")
    assert unjudged(read(server, cases(1))) == [0]
    assert not other.requests


@pytest.mark.parametrize(
    ("given", "path"),
    [("", "/v1"), ("/v1/", "/v1"), ("/v1/chat/completions", "/v1"), ("/beta/openai", "/beta/openai")],
)
def test_the_address_may_be_given_in_any_usual_form(server, given, path):
    SecondReader.at("stand-in", server.url.replace("/v1", given)).try_out()
    assert server.requests[0][0] == f"{path}/chat/completions"


def test_options_that_name_no_judge_are_refused(server):
    assert SecondReader.at(None, None) is None
    server.models = ["one", "two"]
    for arguments, message in [
        ((None, server.url), "with `judge`. It has one, two"),
        (("a/model", ""), "whole address"),
        (("a/model", server.url.removeprefix("http://")), "whole address"),
        ((None, None, 5), "Name one with `judge`"),
        (("a/model", server.url, 0), "at least 1"),
    ]:
        with pytest.raises(InputError, match=message):
            SecondReader.at(*arguments)


def test_a_model_on_the_hub_is_called_through_the_router_with_the_token_and_the_schema(monkeypatch, waits):
    posts = []

    def router(request):
        if request.method != "POST":
            return httpx2.Response(404)
        posts.append(request)
        body = completion(json.loads(request.content), CONTROL_ANSWERS | {"Wort1": {"relation": "narrower"}})
        return httpx2.Response(429) if len(posts) == 2 else httpx2.Response(200, json=body)

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    set_client_factory(lambda: httpx2.Client(transport=httpx2.MockTransport(router)))
    try:
        findings = SecondReader.at("owner/name:provider", None).reread(cases(2), 0.8)
    finally:
        set_client_factory(default_client_factory)
    assert ([finding.verdict for finding in findings], waits) == (["same meaning", "narrower"], [2])
    assert {(post.url.host, post.headers["authorization"]) for post in posts} == {
        ("router.huggingface.co", "Bearer hf_dummy")
    }
    body = json.loads(posts[-1].content)
    assert (body["model"], body["response_format"]["type"]) == ("owner/name:provider", "json_schema")
