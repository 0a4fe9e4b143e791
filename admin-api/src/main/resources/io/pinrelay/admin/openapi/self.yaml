tags:
  - name: Your account
paths:
  /register:
    post:
      operationId: register
      x-access: anyone
      tags: [Your account]
      summary: Make an account, if registration is open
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
            example: {email: carol@example.com, password: a long test password}
      responses:
        "201": {$ref: "#/components/responses/User"}
  /me:
    get:
      operationId: getMe
      x-access: user
      tags: [Your account]
      summary: Who you are
      responses:
        "200": {$ref: "#/components/responses/User"}
    delete:
      operationId: deleteMe
      x-access: user
      tags: [Your account]
      summary: Delete your account, with its dashboards, tokens and history
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password]
              additionalProperties: false
              properties:
                password: {type: string, format: password}
            example: {password: a long test password}
      responses:
        "204": {description: It is gone.}
  /me/password:
    put:
      operationId: changePassword
      x-access: user
      tags: [Your account]
      summary: Change your password
      description: All your logins end, this one too. Devices and API keys go on.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password, newPassword]
              additionalProperties: false
              properties:
                password: {type: string, format: password, description: The present one.}
                newPassword: {$ref: "#/components/schemas/NewPassword"}
            example: {password: a long test password, newPassword: a longer test password}
      responses:
        "204": {description: Log in with the new password.}
  /password/forgot:
    post:
      operationId: forgotPassword
      x-access: anyone
      tags: [Your account]
      summary: Have a one-time code mailed to you
      description: The code lasts an hour. A server that sends no mail answers 403.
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
            example: {email: alice@example.com}
      responses:
        "204": {description: "The mail is on its way, if the address has an account."}
  /password/reset:
    post:
      operationId: resetPassword
      x-access: anyone
      tags: [Your account]
      summary: Choose a password with a one-time code
      description: The code comes from an invitation, from an admin or by mail. All your logins and API keys end.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [code, password]
              additionalProperties: false
              properties:
                code: {type: string}
                password: {$ref: "#/components/schemas/NewPassword"}
            example: {code: prc_0123456789abcdef0123456789abcdef01234567, password: a longer test password}
      responses:
        "200": {$ref: "#/components/responses/User"}
