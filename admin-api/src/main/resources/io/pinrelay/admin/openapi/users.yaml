tags:
  - name: Users
    description: For admins. Whatever would leave no admin who can log in is refused with 409.
paths:
  /users:
    get:
      operationId: listUsers
      x-access: admin
      tags: [Users]
      summary: List or search the users
      parameters:
        - name: search
          in: query
          description: How the address starts or, after an `@`, its whole domain.
          schema: {$ref: "#/components/schemas/Email"}
          example: ali
        - name: after
          in: query
          description: The `next` of the page before.
          schema: {type: string, pattern: "^(?:[0-9a-f]{2}){0,1200}$"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: By address, and then by app.
          content:
            application/json:
              schema:
                type: object
                required: [users, next]
                properties:
                  users: {type: array, items: {$ref: "#/components/schemas/User"}}
                  next: {type: [string, "null"], description: Null on the last page.}
    post:
      operationId: addUser
      x-access: admin
      tags: [Users]
      summary: Add a user with a password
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
                password: {$ref: "#/components/schemas/NewPassword"}
                app: {$ref: "#/components/schemas/AppName"}
                admin: {type: boolean, default: false}
            example: {email: dave@example.com, password: a long test password}
      responses:
        "201": {$ref: "#/components/responses/User"}
  /invitations:
    post:
      operationId: inviteUser
      x-access: admin
      tags: [Users]
      summary: Add a user who chooses their own password
      description: The code lasts 7 days. To get a new one, reset the user.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [email]
              additionalProperties: false
              properties:
                email: {$ref: "#/components/schemas/Email"}
                app: {$ref: "#/components/schemas/AppName"}
                admin: {type: boolean, default: false}
            example: {email: erin@example.com}
      responses:
        "201": {$ref: "#/components/responses/PasswordCode"}
  /users/{email}:
    parameters: &user
      - {name: email, in: path, required: true, schema: {$ref: "#/components/schemas/Email"}, example: alice@example.com}
      - {name: app, in: query, schema: {$ref: "#/components/schemas/AppName"}}
    get:
      operationId: getUser
      x-access: admin
      tags: [Users]
      summary: A user, and the node that the account lives on
      responses:
        "200": {$ref: "#/components/responses/User"}
    patch:
      operationId: changeUser
      x-access: admin
      tags: [Users]
      summary: Disable or enable a user, or make an admin
      description: |
        Disabling ends the user's logins, and stops the devices, guests, timers and API keys. The data stays. Boards are
        told to try again, so they come back by themselves when the user is enabled.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              minProperties: 1
              additionalProperties: false
              properties:
                admin: {type: boolean}
                disabled: {type: boolean}
            example: {disabled: true}
      responses:
        "200": {$ref: "#/components/responses/User"}
    delete:
      operationId: deleteUser
      x-access: admin
      tags: [Users]
      summary: Delete a user, with dashboards, tokens and history
      responses:
        "204": {description: The user is gone.}
  /users/{email}/password:
    parameters: *user
    put:
      operationId: setUserPassword
      x-access: admin
      tags: [Users]
      summary: Give a user a new password, and end their logins and API keys
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password]
              additionalProperties: false
              properties:
                password: {$ref: "#/components/schemas/NewPassword"}
            example: {password: a longer test password}
      responses:
        "204": {description: It is set.}
  /users/{email}/reset:
    parameters: *user
    post:
      operationId: resetUser
      x-access: admin
      tags: [Users]
      summary: Let a user choose a new password
      description: The code lasts a day, or 7 for an invited user. The old password works until it is used.
      responses:
        "201": {$ref: "#/components/responses/PasswordCode"}
components:
  responses:
    PasswordCode:
      description: A one-time code for `POST /password/reset`, and a link to a page that takes it.
      content:
        application/json:
          schema:
            type: object
            required: [code, link, expires, mailed]
            properties:
              code: {type: string}
              link: {type: string}
              expires: {$ref: "#/components/schemas/Time"}
              mailed: {type: boolean, description: "Whether it was mailed to the user. If not, pass it on yourself."}
