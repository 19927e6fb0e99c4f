"""A real OpenID Connect provider on loopback, which can be made slow or dishonest.

It is Authlib's authorization server, which checks the client's secret, the code and PKCE. Over plain HTTP it
needs AUTHLIB_INSECURE_TRANSPORT. oidc-provider-mock 0.3.4 checks no PKCE, and does not run on Authlib 1.10.
"""

import base64
import json
import threading
from types import SimpleNamespace

import flask
import httpx
from authlib.integrations.flask_oauth2 import AuthorizationServer
from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, ClientMixin
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oidc.core import AuthorizationCodeMixin, OpenIDCode, UserInfo
from joserfc import jwk, jwt
from werkzeug.serving import make_server

CLIENT_ID, CLIENT_SECRET = "cards", "THE_SECRET"
LOGIN_PAGE = '<form method="post"><input name="sub" placeholder="sub"><button>Authorize</button></form>'


class Client(ClientMixin):
    def get_client_id(self):
        return CLIENT_ID

    def get_allowed_scope(self, scope):
        return scope

    def check_redirect_uri(self, redirect_uri):
        return redirect_uri.endswith("/accounts/sso/return/")

    def check_client_secret(self, client_secret):
        return client_secret == CLIENT_SECRET

    def check_endpoint_auth_method(self, method, endpoint):
        return method == "client_secret_basic"

    def check_response_type(self, response_type):
        return response_type == "code"

    def check_grant_type(self, grant_type):
        return grant_type == "authorization_code"


class Code(SimpleNamespace, AuthorizationCodeMixin):
    def get_redirect_uri(self):
        return self.redirect_uri

    def get_scope(self):
        return self.scope

    def get_nonce(self):
        return self.nonce

    def get_auth_time(self):
        return None


class Grant(AuthorizationCodeGrant):
    def save_authorization_code(self, code, request):
        self.server.codes[code] = Code(**request.payload.data, code=code, user=request.user)

    def query_authorization_code(self, code, client):
        return self.server.codes.get(code)

    def delete_authorization_code(self, authorization_code):
        del self.server.codes[authorization_code.code]

    def authenticate_user(self, authorization_code):
        return authorization_code.user


class IdTokens(OpenIDCode):
    def exists_nonce(self, nonce, request):
        return False

    def get_client_claims(self, client):
        return {"iss": flask.request.host_url.rstrip("/")}

    def generate_user_info(self, user, scope, claims):
        return UserInfo(user)


class Provider:
    """`people` holds the claims of each subject. `behave` undoes every fault."""

    def __init__(self):
        app, self.people, self.answering = flask.Flask(__name__), {}, threading.Event()
        self.true_key = jwk.RSAKey.generate_key(2048, {"kid": "one"})
        keys = jwk.KeySet([self.true_key])
        self.oauth = AuthorizationServer(app, {CLIENT_ID: Client()}.get, lambda *_: None, lambda: keys)
        self.oauth.codes = {}
        self.oauth.register_grant(Grant, [IdTokens(require_nonce=True), CodeChallenge()])
        app.before_request(self._stall)
        app.get("/.well-known/openid-configuration")(self._describe)
        app.get("/jwks")(lambda: keys.as_dict(private=False))
        app.route("/authorize", methods=["GET", "POST"])(self._authorize)
        app.post("/token")(self._token)
        self.behave()
        self.server = make_server("127.0.0.1", 0, app, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def behave(self):
        self.key, self.false_claims, self.false_answer, self.waiting = self.true_key, {}, {}, []
        self.answering.set()

    def close(self):
        self.answering.set()
        self.server.shutdown()
        self.server.server_close()

    def approve(self, address, subject):
        """Logs in at the provider's page, or cancels. Gives the address to which the browser is sent back."""
        return httpx.post(address, data={"sub": subject}, trust_env=False).headers["Location"]

    def _stall(self):
        if not self.answering.is_set():
            self.waiting.append(flask.request.path)
            self.answering.wait(60)

    def _describe(self):
        paths = {
            "issuer": "",
            "authorization_endpoint": "/authorize",
            "token_endpoint": "/token",
            "jwks_uri": "/jwks",
        }
        return {name: self.url + path for name, path in paths.items()}

    def _authorize(self):
        if flask.request.method == "GET":
            return LOGIN_PAGE
        subject = flask.request.form["sub"]
        person = {"sub": subject, **self.people.get(subject, {})} if subject else None
        return self.oauth.create_authorization_response(
            grant=self.oauth.get_consent_grant(), grant_user=person
        )

    def _token(self):
        response = self.oauth.create_token_response()
        if response.status_code != 200:
            return response
        answer = response.json
        claims = jwt.decode(answer["id_token"], self.true_key).claims | self.false_claims
        if self.key is None:
            parts = (json.dumps(part).encode() for part in ({"alg": "none"}, claims))
            answer["id_token"] = "".join(
                base64.urlsafe_b64encode(part).decode().rstrip("=") + "." for part in parts
            )
        elif self.key is not self.true_key or self.false_claims:
            answer["id_token"] = jwt.encode({"alg": "RS256", "kid": "one"}, claims, self.key)
        return {name: value for name, value in (answer | self.false_answer).items() if value}
