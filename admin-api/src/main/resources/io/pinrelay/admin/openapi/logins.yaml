tags:
  - name: Logins
    description: Login tokens for people, and API keys for scripts.
paths:
  /login:
    post:
      operationId: logIn
      x-access: anyone
      tags: [Logins]
      summary: Log in
      description: The token works on every node for 14 days, or until the password changes.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [email, password]
              additionalProperties: false
              properties:
                email: {$ref: "#/components/schemas/Email"}
                password: {type: string, format: password}
                app: {$ref: "#/components/schemas/AppName"}
            example: {email: alice@example.com, password: a long test password}
      responses:
        "200":
          description: A login token.
          content:
            application/json:
              schema:
                type: object
                required: [token, expires]
                properties:
                  token: {type: string}
                  expires: {$ref: "#/components/schemas/Time"}
  /login/renew:
    post:
      operationId: renewLogin
      x-access: user
      tags: [Logins]
      summary: Make the login token of this call work for 14 days from now
      responses:
        "200":
          description: When it now ends.
          content:
            application/json:
              schema:
                type: object
                required: [expires]
                properties:
                  expires: {$ref: "#/components/schemas/Time"}
  /logout:
    post:
      operationId: logOut
      x-access: user
      tags: [Logins]
      summary: End the login whose token this call sends
      responses:
        "204": {description: The token works no more.}
  /me/keys:
    get:
      operationId: listKeys
      x-access: user
      tags: [Logins]
      summary: List your API keys
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [id, name, created, used]
                  properties:
                    id: {type: integer, format: int64}
                    name: {type: string}
                    created: {$ref: "#/components/schemas/Time"}
                    used: {type: [integer, "null"], description: "When it was last used, to the minute."}
    post:
      operationId: createKey
      x-access: user
      tags: [Logins]
      summary: Make an API key
      description: It has your rights until you revoke it. This call takes a login token, not another key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 100}
            example: {name: Home Assistant}
      responses:
        "201":
          description: The key, which is shown only now.
          content:
            application/json:
              schema:
                type: object
                required: [id, name, key]
                properties:
                  id: {type: integer, format: int64}
                  name: {type: string}
                  key: {type: string}
  /me/keys/{key}:
    delete:
      operationId: revokeKey
      x-access: user
      tags: [Logins]
      summary: Revoke an API key
      parameters:
        - {name: key, in: path, required: true, description: Its id., schema: {type: integer, format: int64}, example: 1}
      responses:
        "204": {description: The key works no more.}
