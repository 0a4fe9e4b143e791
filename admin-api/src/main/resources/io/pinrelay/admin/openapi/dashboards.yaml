# Whole dashboards and their sharing, and what all parts about a user's own things have in common.
tags:
  - name: Dashboards
    description: |
      Dashboards and their parts are JSON as the phone apps know it. Fields that are not described here are kept.

      Each answer about a dashboard, its devices, tags, widgets or rules has the whole dashboard's version as its `ETag`.
      Send it with an edit as `If-Match`, and the edit is refused with 412 if someone else has made one since.
  - name: Sharing
    description: With a dashboard's share token, a guest can watch it and use its controls.

paths:
  /dashboards:
    get:
      operationId: listDashboards
      x-access: user
      tags: [Dashboards]
      summary: List your dashboards
      responses:
        "200":
          description: The dashboards, without their parts.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/DashboardSummary"}}
    post:
      operationId: createDashboard
      x-access: user
      tags: [Dashboards]
      summary: Make a dashboard
      description: |
        Without an `id` it gets a free one; one that is taken gives 409. Its devices get new tokens, and it is not shared,
        so what was read from another dashboard makes a copy of it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Dashboard"}
            example: {name: Garden, isActive: true, devices: [{id: 0, name: Greenhouse, boardType: ESP32}]}
      responses:
        "201": {$ref: "#/components/responses/Dashboard"}

  /dashboards/{dashboard}:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: readDashboard
      x-access: user
      tags: [Dashboards]
      summary: Read a dashboard
      responses:
        "200": {$ref: "#/components/responses/Dashboard"}
    put:
      operationId: replaceDashboard
      x-access: user
      tags: [Dashboards]
      summary: Replace a dashboard's settings and widgets
      description: |
        All or nothing, as for moving several widgets at once. Rules are widgets too. Its devices and tags, whether it is
        active or shared, and the values of pins that keep a widget stay as they are.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Dashboard", required: [widgets]}
            example:
              name: Garden
              widgets:
                - {id: 1, type: SLIDER, x: 0, y: 2, width: 8, height: 1, deviceId: 0, pinType: VIRTUAL, pin: 1, max: 100}
      responses:
        "200": {$ref: "#/components/responses/Dashboard"}
        "412": {$ref: "#/components/responses/Outdated"}
    patch:
      operationId: adjustDashboard
      x-access: user
      tags: [Dashboards]
      summary: Change some of a dashboard's settings
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties: &settings
                name: {type: string}
                theme: {type: string, description: "For the phone apps, such as `Blynk` or `BlynkLight`."}
                color: &color {type: integer, description: RGBA as a signed 32-bit number.}
                isDefaultColor: {type: boolean}
                keepScreenOn: {type: boolean}
                widgetBackgroundOn: {type: boolean}
                isAppConnectedOn: {type: boolean, description: Whether devices are told when apps come and go.}
                isNotificationsOff: {type: boolean, description: Whether apps are spared the news that a device is offline.}
            example: {name: Allotment}
      responses:
        "200": {$ref: "#/components/responses/Dashboard"}
        "412": {$ref: "#/components/responses/Outdated"}
    delete:
      operationId: deleteDashboard
      x-access: user
      tags: [Dashboards]
      summary: Delete a dashboard
      description: Its devices are disconnected, and their tokens, values and history go with it.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {description: It is gone.}
        "412": {$ref: "#/components/responses/Outdated"}

  /dashboards/{dashboard}/start:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    post:
      operationId: startDashboard
      x-access: user
      tags: [Dashboards]
      summary: Start a dashboard
      description: Apps get its values, its rules run, and its devices are told their pins' modes.
      responses:
        "200": {$ref: "#/components/responses/DashboardSummary"}

  /dashboards/{dashboard}/stop:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    post:
      operationId: stopDashboard
      x-access: user
      tags: [Dashboards]
      summary: Stop a dashboard
      description: Its rules rest and apps get no values. Its devices stay connected, and their readings are still recorded.
      responses:
        "200": {$ref: "#/components/responses/DashboardSummary"}

  /dashboards/{dashboard}/sharing:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: readSharing
      x-access: user
      tags: [Sharing]
      summary: See whether a dashboard is shared
      responses:
        "200": {$ref: "#/components/responses/Sharing"}
    put:
      operationId: switchSharing
      x-access: user
      tags: [Sharing]
      summary: Switch sharing on or off
      description: The token is made when it is first switched on, and is kept while it is off.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [isShared]
              properties:
                isShared: {type: boolean}
            example: {isShared: true}
      responses:
        "200": {$ref: "#/components/responses/Sharing"}

  /dashboards/{dashboard}/sharing/token:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    post:
      operationId: renewShareToken
      x-access: user
      tags: [Sharing]
      summary: Replace the share token
      description: The old one stops working, and its guests are disconnected.
      responses:
        "200": {$ref: "#/components/responses/Sharing"}

components:
  parameters:
    dashboard:
      name: dashboard
      in: path
      required: true
      description: The dashboard's id.
      schema: {$ref: "#/components/schemas/DashboardId"}
      example: 1
    device:
      name: device
      in: path
      required: true
      description: The device's id within its dashboard.
      schema: {$ref: "#/components/schemas/DeviceId"}
      example: 0
    pin:
      name: pin
      in: path
      required: true
      description: "`V1`, `D13` or `A0`, or the name that you have given the pin."
      schema: {type: string, minLength: 1, maxLength: 100}
      example: V1
    ifMatch:
      name: If-Match
      in: header
      description: The `ETag` of the last answer about this dashboard. Without it, the edit is made in any case.
      schema: {type: string}

  headers:
    DashboardVersion:
      description: |
        The dashboard's version. It covers settings, widgets, devices and tags, but not values, presence, tokens or being active.
        A property that was set on a pin counts from the dashboard's next change on.
      schema: {type: string}

  responses:
    Dashboard:
      description: The dashboard, with its widgets' values and its devices' tokens.
      headers: &versioned
        ETag: {$ref: "#/components/headers/DashboardVersion"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Dashboard", required: [id, isActive, widgets, devices, tags]}
    DashboardSummary:
      description: The dashboard, without its parts.
      headers: *versioned
      content:
        application/json:
          schema: {$ref: "#/components/schemas/DashboardSummary"}
    Sharing:
      description: How the dashboard is shared.
      headers: *versioned
      content:
        application/json:
          schema:
            type: object
            required: [isShared, token]
            properties:
              isShared: {type: boolean}
              token: {type: [string, "null"], description: "What guests log in with, beside your address."}
    PartDeleted:
      description: It is gone.
      headers: *versioned
    Outdated:
      description: The dashboard is no longer at the version in `If-Match`. Nothing was changed.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}

  schemas:
    DashboardId: {type: integer, minimum: 0, maximum: 2147483647}
    DeviceId: {type: integer, minimum: 0, maximum: 99999}
    Color: *color
    Dashboard:
      type: object
      properties:
        <<: *settings
        id: {$ref: "#/components/schemas/DashboardId"}
        isActive: {type: boolean}
        isShared: {type: boolean, readOnly: true}
        createdAt: {type: integer}
        updatedAt: {type: integer, readOnly: true}
        widgets: {type: array, items: {$ref: "#/components/schemas/Widget", required: [id, type]}}
        devices: {type: array, items: {$ref: "#/components/schemas/Device", required: [id]}}
        tags: {type: array, items: {$ref: "#/components/schemas/Tag", required: [id]}}
    DashboardSummary:
      type: object
      required: [id, isActive, widgetCount, deviceCount, onlineCount]
      properties:
        <<: *settings
        id: {$ref: "#/components/schemas/DashboardId"}
        isActive: {type: boolean}
        isShared: {type: boolean}
        createdAt: {type: integer}
        updatedAt: {type: integer}
        widgetCount: {type: integer}
        deviceCount: {type: integer}
        onlineCount: {type: integer, description: How many of its devices are connected.}
