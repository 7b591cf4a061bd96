"""For `publish --to json-store URL`: a web service that keeps a JSON object for each judgment.

It answers GET URL?collection=NAME with a list of objects, and takes PUT and DELETE at URL?key=KEY.
"""

import akn_annotator as akn
from akn_annotator import corpus


class JsonStore(corpus.Repository):
    def __init__(self, server):
        self.server = server

    def stored(self, collection):
        held = self.server.request("GET", self.server.url, params={"collection": collection}).json()
        return [corpus.Stored(each["key"], each["file"], each["version"]) for each in held]

    def put(self, entries):
        for key, entry in entries.items():
            self.server.request("PUT", self.server.url, params={"key": key}, content=entry)
        return {}

    def remove(self, key):
        self.server.request("DELETE", self.server.url, params={"key": key}, allow=[404])


def entries(publication):
    return dict(publication.as_json())


@akn.hookimpl
def register_repositories():
    return [corpus.RepositoryKind("json-store", entries, JsonStore)]
