import pytest
from fastapi.testclient import TestClient

from emberwatch_ground.console.accounts import add_token
from emberwatch_ground.console.app import web_app


class Desk(TestClient):
    """The API, as one token's holder."""

    def json(self, path, **given):
        response = self.get(f"/api/{path}", params=given)
        assert response.status_code == 200, response.text
        return response.json()

    def decide(self, name, verdict, **more):
        seen = (
            {"reason": "a roof", "alerts": self.json(f"incidents/{name}")["alerts"]}
            if verdict == "reject"
            else {}
        )
        return self.post(f"/api/incidents/{name}/decisions", json={"verdict": verdict} | seen | more)

    def undo(self, made):
        return self.post(f"/api/decisions/{made.json()['decision']}/undo")


@pytest.fixture
def desk_at():
    def desk_at(store, name="ana", role="operator"):
        with store.writing() as db:
            token = add_token(db, name, role)
        return Desk(web_app(store), headers={"Authorization": f"Bearer {token}"}, follow_redirects=False)

    return desk_at


@pytest.fixture
def desk(store, desk_at):
    return desk_at(store)
