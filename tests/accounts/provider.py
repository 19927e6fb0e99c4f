"""A real OpenID Connect provider on loopback, which can be made slow or dishonest."""

import base64
import hashlib
import json
import threading
from urllib.parse import parse_qs, urlsplit

import flask
import httpx
import oidc_provider_mock
from joserfc import jwk, jwt
from werkzeug.serving import make_server


def _encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


class Provider:
    """oidc-provider-mock, with a check of PKCE, which it lacks. Its ID tokens are signed again with `key`."""

    def __init__(self):
        self.key = self.published_key = jwk.RSAKey.generate_key(2048, {"kid": "one"})
        self.app = oidc_provider_mock.app(require_nonce=True)
        self.app.before_request(self._before)
        self.app.after_request(self._after)
        self.server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.answering, self.challenges = threading.Event(), {}
        self.behave()
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def behave(self):
        self.key, self.false_claims, self.false_answer, self.waiting = self.published_key, {}, {}, []
        self.answering.set()

    def close(self):
        self.answering.set()
        self.server.shutdown()
        self.server.server_close()

    def approve(self, address, subject, **form):
        """Logs in at the provider's page. Gives the address to which it sends the browser back."""
        return httpx.post(address, data={"sub": subject, **form}, trust_env=False).headers["Location"]

    def describe(self, subject, **claims):
        httpx.put(f"{self.url}/users/{subject}", json=claims, trust_env=False).raise_for_status()

    def _before(self):
        request = flask.request
        if not self.answering.is_set():
            self.waiting.append(request.path)
            self.answering.wait(60)
        if request.path == "/jwks":
            return jwk.KeySet([self.published_key]).as_dict(private=False)
        if request.path == "/oauth2/token":
            proof = _encoded(hashlib.sha256(request.form.get("code_verifier", "").encode()).digest())
            if self.challenges.get(request.form["code"]) != ("S256", proof):
                return {"error": "invalid_grant"}, 400
        return None

    def _after(self, response):
        request = flask.request
        for code in parse_qs(urlsplit(response.location or "").query).get("code", ()):
            self.challenges[code] = (request.args["code_challenge_method"], request.args["code_challenge"])
        if request.path == "/oauth2/token" and response.status_code == 200:
            claims = json.loads(base64.urlsafe_b64decode(response.json["id_token"].split(".")[1] + "=="))
            claims |= self.false_claims
            if self.key:
                token = jwt.encode({"alg": "RS256", "kid": "one"}, claims, self.key)
            else:
                token = ".".join(_encoded(json.dumps(part).encode()) for part in ({"alg": "none"}, claims)) + "."
            answer = response.json | {"id_token": token} | self.false_answer
            response.set_data(json.dumps({name: value for name, value in answer.items() if value}))
        return response
