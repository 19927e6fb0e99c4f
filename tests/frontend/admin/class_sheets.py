"""Steps through the admin's class sheet, as a teacher does."""

LINKS = "/admin/accounts/loginlink/"


def preview(operator, names, **club):
    return operator.post(f"{LINKS}add/", {"names": names, **(club or {"new_club": "4B"})})


def approve(operator, page, **answers):
    form = page.context["form"].data.dict() | {"digest": page.context["approval"].digest, "approve": ""}
    return operator.post(f"{LINKS}add/", form | answers, follow=True)


def paste(operator, names, **club):
    return approve(operator, preview(operator, names, **club))


def slips(sheet):
    return [(slip["link"].pupils_name, slip["url"]) for slip in sheet.context["slips"]]


def act(operator, action, link, **more):
    return operator.post(LINKS, {"action": action, "_selected_action": link.pk, **more}, follow=True)
