tags:
  - name: Rules
    description: |
      All that a dashboard does by itself while it is active, as one list. The rules are kept in widgets, where apps see
      them too. One that is switched on and would not run is refused with 400, and the cause says why.

paths:
  /dashboards/{dashboard}/rules:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: listRules
      x-access: user
      tags: [Rules]
      summary: List a dashboard's rules
      responses:
        "200":
          description: The rules.
          headers: &versioned
            ETag: {$ref: "#/components/headers/DashboardVersion"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Rule"}}
    post:
      operationId: addRule
      x-access: user
      tags: [Rules]
      summary: Add a rule
      description: A dashboard has at most one `NOTIFICATION` rule; a second gives 409.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule", required: [type]}
            example:
              type: EVENTOR
              deviceId: 0
              triggerPin: {pinType: VIRTUAL, pin: 1}
              condition: {type: GT, value: 30}
              actions: [{type: NOTIFY, message: "{DEVICE_NAME} is at /pin/ °C"}]
      responses:
        "201": {$ref: "#/components/responses/Rule"}
        "412": {$ref: "#/components/responses/Outdated"}

  /dashboards/{dashboard}/rules/{rule}:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/rule"
    get:
      operationId: readRule
      x-access: user
      tags: [Rules]
      summary: Read a rule
      responses:
        "200": {$ref: "#/components/responses/Rule"}
    put:
      operationId: replaceRule
      x-access: user
      tags: [Rules]
      summary: Replace a rule
      description: It keeps its id and its type.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule", required: [type]}
            example:
              type: EVENTOR
              deviceId: 0
              triggerPin: {pinType: VIRTUAL, pin: 1}
              condition: {type: GT, value: 35}
              actions: [{type: NOTIFY, message: "{DEVICE_NAME} is at /pin/ °C"}]
      responses:
        "200": {$ref: "#/components/responses/Rule"}
        "412": {$ref: "#/components/responses/Outdated"}
    delete:
      operationId: deleteRule
      x-access: user
      tags: [Rules]
      summary: Delete a rule
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {$ref: "#/components/responses/PartDeleted"}
        "412": {$ref: "#/components/responses/Outdated"}

components:
  parameters:
    rule:
      name: rule
      in: path
      required: true
      description: The rule's id.
      schema: {type: string, maxLength: 40}
      example: r5c0ffee0cafe

  responses:
    Rule:
      description: The rule.
      headers: *versioned
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Rule", required: [id, type, isActive]}

  schemas:
    Rule:
      type: object
      description: |
        An `EVENTOR` rule has one of the four triggers, and `actions`. A `TIMER` writes its pin each day. A `WEBHOOK` makes a
        request when its pin is written. The `NOTIFICATION` rule pushes the events and absences of all devices.
      properties:
        id: {type: string, readOnly: true}
        type: {type: string, enum: [EVENTOR, TIMER, WEBHOOK, NOTIFICATION]}
        isActive: {type: boolean, default: true}
        problem: {type: string, readOnly: true, description: "Why it does not run as it seems to, such as a deleted device."}
        label: {type: string}
        deviceId: {$ref: "#/components/schemas/TargetId", default: 0}

        triggerPin: {$ref: "#/components/schemas/WidgetPin"}
        condition:
          type: object
          description: What a write to `triggerPin` must turn true. The rule fires again only after it was false.
          properties:
            type: {type: string, enum: [GT, GTE, LT, LTE, EQ, NEQ, BETWEEN, NOT_BETWEEN, STR_EQUAL, STR_NOT_EQUAL, CHANGED]}
            value: {type: [number, string]}
            left: {type: number}
            right: {type: number}
        triggerTime:
          type: object
          properties:
            localTime: {type: string, description: "Such as `06:30`, in `tzName`."}
            time: {type: integer, description: "In place of `localTime`, a second of the UTC day, as the phone apps set it."}
            tzName: {type: string, description: Such as `Europe/Berlin`.}
            days: {type: array, description: 1 is Monday. Daily if it is left out., items: {type: integer}}
        triggerOffline:
          type: object
          properties:
            seconds: {type: number, description: How long the device has been away.}
        triggerEvent:
          type: object
          properties:
            code: {type: string, description: "If it is left out, each event that no rule names."}
        actions: {type: array, items: {$ref: "#/components/schemas/RuleAction"}}

        pinType: {$ref: "#/components/schemas/PinType"}
        pin: {$ref: "#/components/schemas/PinNumber"}
        startTime: {type: integer, description: "For a timer, a second of the UTC day, or -1."}
        startValue: {type: string}
        stopTime: {type: integer}
        stopValue: {type: string}

        url: {type: string, description: "For a webhook. Here and in `body`, `/pin/` becomes the value."}
        method: {type: string, enum: [GET, HEAD, POST, PUT, PATCH, DELETE], default: GET}
        headers:
          type: array
          items:
            type: object
            properties:
              name: {type: string, pattern: "^ *[A-Za-z0-9_!#$%&'*+.^`|~-]* *$"}
              value: {type: string}
        body: {type: string, description: It needs a `Content-Type` header.}

        notifyWhenOffline: {type: boolean}
        notifyWhenOfflineIgnorePeriod: {type: integer, maximum: 2147483647, description: In milliseconds.}
        notifyOnEvents: {type: boolean, default: true}
        priority: {type: string, enum: [normal, high], description: Of all the dashboard's pushes.}
    RuleAction:
      type: object
      properties:
        type: {type: string, enum: [SETPIN, SET_PROP, NOTIFY, MAIL, TWIT]}
        pin: {$ref: "#/components/schemas/WidgetPin"}
        value: {type: [string, number], description: For `SETPIN` and `SET_PROP`.}
        property: {type: string, description: "For `SET_PROP`, such as `color`."}
        subject: {type: string, description: For `MAIL`.}
        message: {type: string, description: "`/pin/` becomes the value or the event, and `{DEVICE_NAME}` what it says."}
