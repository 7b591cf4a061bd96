"""`publish` against BaseX, eXist-db, OpenSearch, Oxigraph and Virtuoso."""

import json
import os
from contextlib import ExitStack
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import unquote

import httpx
import pytest
from lxml import etree

from akn_annotator import Annotator, Settings, UsageError
from akn_annotator.corpus import VOCABULARY, Conditions, index, judgment_iri, publish, query, totals
from tests.corpus.orders import decided, orders
from tests.corpus.servers import address, basex_rest, serving
from tests.corpus.support import CONDITIONS, annotated, bundle, cases, write
from tests.support import EXAMPLES, canonical, judgment, run_cli


def manual(name):
    return (EXAMPLES / "queries" / name).read_text("utf-8")


def ask(method, url, **options):
    answer = httpx.request(method, url, trust_env=False, timeout=120, **options)
    assert answer.is_success, answer.text
    return answer


class Target(NamedTuple):
    """An empty place on a server, and what a user of that server would ask it."""

    server: str
    kind: str
    url: str
    collection: str

    def publish(self, folder, **options):
        changes = publish(folder, self.kind, self.url, **{"collection": self.collection, "jobs": 1, **options})
        assert not changes.failed
        return changes

    def xquery(self, code):
        if self.server == "basex":
            return ask("GET", self.url, params={"query": code}).text.splitlines()
        return [value.text for value in etree.fromstring(ask("GET", self.url, params={"_query": code}).content)]

    def sparql(self, code):
        url = self.url.replace("/store", "/query").replace("-graph-crud-auth", "")
        accept = {"Accept": "application/sparql-results+json"}
        return ask("POST", url, data={"query": code}, headers=accept).json()["results"]["bindings"]

    def manuals_query(self):
        """The files that it finds."""
        if self.kind == "opensearch":
            hits = ask("POST", f"{self.url}/_search", json=json.loads(manual("by-amounts.json"))).json()["hits"]["hits"]
            keys = [hit["_source"]["key"] for hit in hits]
        elif self.kind == "sparql":
            keys = [row["key"]["value"] for row in self.sparql(manual("by-amounts.rq"))]
        else:
            keys = [unquote(uri.replace("~", "%")) for uri in self.xquery(manual("by-amounts.xq"))]
        return sorted(key.rpartition(f"{self.collection}/")[2] for key in keys if f"{self.collection}/" in key)

    def manuals_awards(self):
        """The currency, the total and the number of doubtful judgments of each row."""
        if self.kind == "opensearch":
            found = ask("POST", f"{self.url}/_search", json=json.loads(manual("awards.json"))).json()["aggregations"]
            buckets = found["awards"]["paid"]["currencies"]["buckets"]
            rows = [(b["key"], b["total"]["value"], b["doubtful"]["judgments"]["doc_count"]) for b in buckets]
        elif self.kind == "sparql":
            # Other tests publish to the same store.
            mine = manual("awards.rq").replace("{ [] a", f'{{ ?judgment :collection "{self.collection}" . [] a')
            rows = [[row[name]["value"] for name in ("currency", "total", "doubtful")] for row in self.sparql(mine)]
        else:
            rows = map(str.split, self.xquery(manual("awards.xq")))
        return sorted((currency, Decimal(total), int(doubtful)) for currency, total, doubtful in rows)

    def can_find(self, word):
        if self.kind == "opensearch":
            return word in ask("GET", f"{self.url}/_search?size=100").text
        if self.kind == "sparql":
            mine = f'STRSTARTS(STR(?g), "{judgment_iri(self.collection)}")'
            return bool(
                self.sparql(f'SELECT * {{ GRAPH ?g {{ ?s ?p ?o }} FILTER({mine} && CONTAINS(STR(?o), "{word}")) }}')
            )
        return self.xquery(f"string(exists(/*[contains(., '{word}')]))") == ["true"]


@pytest.fixture
def target(request, monkeypatch):
    server, name = request.param, f"t{os.urandom(6).hex()}"
    host = address(server)
    with ExitStack() as stack:
        if server == "basex":
            yield Target(server, "xmldb", f"{stack.enter_context(serving(basex_rest))}/rest/{name}/in", name)
        elif server == "existdb":
            monkeypatch.setenv("AKN_PUBLISH_USER", "admin")
            yield Target(server, "xmldb", f"http://{host}/db/{name}", name)
        elif server == "opensearch":
            yield Target(server, "opensearch", f"http://{host}/{name}", name)
        elif server == "virtuoso":
            monkeypatch.setenv("AKN_PUBLISH_USER", "dba")
            monkeypatch.setenv("AKN_PUBLISH_PASSWORD", "dba")
            yield Target(server, "sparql", f"http://{host}/sparql-graph-crud-auth", name)
        else:
            yield Target(server, "sparql", f"http://{host}/store", name)


def on(*servers):
    every = ["basex", "existdb", "opensearch", "oxigraph", "virtuoso"]
    return pytest.mark.parametrize("target", servers or every, indirect=True)


@on()
def test_the_manuals_query_agrees_with_query(target, folder, database):
    target.publish(folder, jobs=2)
    expected = sorted(found["file"] for found in query(database, Conditions(amount=CONDITIONS)))
    assert len(expected) == 2
    assert target.manuals_query() == expected


@on()
def test_the_manuals_total_of_awards_agrees_with_query(target, tmp_path):
    folder = write(tmp_path / "in", orders() | {"euro.xml": decided("Debt EUR 7.50 [award respondent].")})
    target.publish(folder)
    index(folder, tmp_path / "corpus.duckdb")
    rows = totals(tmp_path / "corpus.duckdb", "class", Conditions(payer="respondent"), level=0)
    expected = [(row["currency"], row["total"], row["doubtful"]) for row in rows]
    assert target.manuals_awards() == expected == [("EUR", Decimal("7.50"), 0), ("GBP", 10800, 1)]


@on()
def test_a_corpus_through_its_life(target, tmp_path):
    names = ["a.xml", "a b/é ~41 #?&+%2F.akn", "sealed.xml"]
    texts = [annotated("Ambrose."), bundle("Bertha.", "Cuthbert."), annotated("Zebedee paid Image EUR 7.")]
    folder = write(tmp_path / "in", dict(zip(names, texts, strict=True)))
    keys = [f"{target.collection}/{name}" for name in names]
    assert sorted(target.publish(folder, dry_run=True).added) == sorted(keys)
    assert sorted(target.publish(folder).added) == sorted(keys)
    assert target.publish(folder).unchanged == 3
    assert len(target.publish(folder, force=True).replaced) == 3
    # Another collection has a file with the same path and URI.
    target.publish(write(tmp_path / "other", {"sealed.xml": annotated("Dorcas.")}), collection=f"{target.collection}2")

    write(folder, {names[1]: bundle("Eunice.")})
    (folder / "sealed.xml").unlink()
    planned = target.publish(folder, prune=True, dry_run=True)
    assert (planned.replaced, planned.removed, planned.unchanged) == ([keys[1]], [keys[2]], 1)
    assert all(map(target.can_find, ["Ambrose", "Bertha", "Cuthbert", "Zebedee", "Dorcas"]))
    assert not target.can_find("Eunice")

    assert target.publish(folder).replaced == [keys[1]]
    assert target.can_find("Zebedee")
    assert target.publish(folder, prune=True).removed == [keys[2]]
    assert all(map(target.can_find, ["Ambrose", "Eunice", "Dorcas"]))
    assert not any(map(target.can_find, ["Bertha", "Cuthbert", "Zebedee"]))


@on("basex", "existdb")
def test_the_text_comes_back_as_it_was(target, folder):
    done = run_cli("publish", folder, "--to", "xmldb", target.url, "--collection", "c", "--format", "jsonl")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, len(cases())), done.stderr
    stored = ask("GET", f"{target.url}/c/both.xml?{'' if target.server == 'basex' else '_'}indent=no").content
    assert canonical(stored) == canonical(cases()["both.xml"])
    assert "for gross negligence" in "".join(etree.fromstring(stored).itertext())


@on("basex")
def test_a_server_that_trims_text_is_given_no_judgment(target, folder):
    def chopping(request):
        return basex_rest(request._replace(params={} if request.method == "PUT" else request.params))

    with serving(chopping) as url, pytest.raises(UsageError, match=r"nothing was published.*CHOP"):
        publish(folder, "xmldb", f"{url}/rest/{target.collection}")
    assert target.xquery(f"count(db:list('{target.collection}'))") == ["0"]


@on("existdb", "virtuoso")
def test_a_wrong_password_is_explained_and_not_shown(target, folder, monkeypatch):
    monkeypatch.setenv("AKN_PUBLISH_PASSWORD", "hunter2")
    done = run_cli("publish", folder, "--to", target.kind, target.url)
    assert (done.returncode, "AKN_PUBLISH_PASSWORD" in done.stderr, "hunter2" in done.stderr) == (1, True, False)


@on("opensearch")
def test_an_index_without_the_nested_mapping_is_refused(target, folder):
    ask("PUT", f"{target.url}/_doc/1", json={"amounts": [{"class": "Image"}]})
    with pytest.raises(UsageError, match="wrong judgments"):
        target.publish(folder)


@on("opensearch")
def test_a_failed_item_in_a_reply_of_200_is_listed(target, folder, tmp_path):
    target.publish(write(tmp_path / "first", {"a.xml": annotated("One.")}), collection="first")
    ask("PUT", f"{target.url}/_settings", json={"index.mapping.nested_objects.limit": 10})
    changes = publish(folder, target.kind, target.url)
    assert [error.file for error in changes.failed] == [str(folder / "both.xml")]
    assert "nested" in changes.failed[0].cause
    assert len(changes.added) == len(cases()) - 1


@on("opensearch")
def test_long_judgments_and_long_listings(target, folder, monkeypatch):
    monkeypatch.setattr("akn_opensearch.store._PAGE", 3)
    target.publish(write(folder, {"long.xml": annotated(*["Again."] * 10_001)}))
    assert target.publish(folder).unchanged == len(cases()) + 1


@on("oxigraph", "virtuoso")
def test_prune_sees_every_judgment_of_a_listing_that_the_server_cuts(target, tmp_path):
    """`.ci/servers` has Virtuoso cut each result at 100 rows."""
    starts, data = ["a", "Z", "é", "a b", "😀", "ａ", '"\\'], annotated("One.")
    files = {f"{start}{number}.xml": data for start in starts for number in range(30)}
    folder, collection = write(tmp_path / "in", files), f"{target.collection} è"
    target.publish(folder, collection=collection)
    assert target.publish(folder, collection=collection).unchanged == len(files)
    for name in files:
        (folder / name).unlink()
    assert len(target.publish(folder, collection=collection, prune=True, force=True).removed) == len(files)
    assert not target.can_find("One.")


@on("opensearch", "oxigraph", "virtuoso")
def test_a_plugins_kind_of_mark_and_its_labels_can_be_searched(target, tmp_path):
    settings = Settings(plugin=EXAMPLES / "plugins/payments.py")
    bodies = {
        "soon.xml": "<p>The loss was about £900.</p><p>Roe must pay £750 within 14 days.</p>",
        "late.xml": "<p>Roe must pay £750 within 100 days.</p>",
        "none.xml": "<p>Doe claimed £300. The appeal is dismissed.</p>",
    }
    annotator = Annotator(settings)
    files = {name: annotator.annotate(judgment(body)).xml for name, body in bodies.items()}
    # The server already holds judgments that were published without the plugin.
    target.publish(write(tmp_path / "first", {"a.xml": annotated("One.")}), collection=f"{target.collection}2")
    target.publish(write(tmp_path / "in", files), settings=settings)

    def files_with(table, condition, pattern):
        if target.kind == "opensearch":
            search = {"query": {"nested": {"path": table, "query": condition}}}
            hits = ask("POST", f"{target.url}/_search", json=search).json()["hits"]["hits"]
            return sorted(hit["_source"]["file"] for hit in hits)
        graph = f'GRAPH ?j {{ ?j :collection "{target.collection}" ; :file ?file . {pattern} }}'
        rows = target.sparql(f"PREFIX : <{VOCABULARY}> SELECT DISTINCT ?file {{ {graph} }}")
        return sorted(row["file"]["value"] for row in rows)

    over_20_days = {"range": {"payments.days": {"gt": 20}}}, "[] a :Payment ; :days ?days FILTER (?days > 20)"
    rough = {"term": {"amounts.precision": "Rough"}}, '[] a :Amount ; :precision "Rough"'
    money = {"term": {"findings.name.keyword": "Money"}}, '[] a :Finding ; :task "relief" ; :name "Money"'
    assert files_with("payments", *over_20_days) == ["late.xml"]
    assert files_with("amounts", *rough) == ["soon.xml"]
    assert files_with("findings", *money) == ["late.xml", "soon.xml"]
