import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

FORM = "application/x-www-form-urlencoded"
pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("address", ["/health/%00", "/health/?a=%00&a=b", "/health/?%00=a"])
def test_nul_in_an_address_is_refused(client, address):
    response = client.get(address)
    assert response.status_code == 400
    assert "null character" in response.text


def test_nul_in_a_form_is_refused_however_it_is_encoded(client):
    assert client.post("/health/", {"name": "a\0b"}).status_code == 400
    assert client.post("/health/", "name=a%00b", content_type=FORM).status_code == 400


def test_a_cookie_with_nul_is_ignored(client):
    response = client.get("/nowhere/", headers={"Cookie": r'sessionid="abcdefgh\000"; a=b'})
    assert response.status_code == 404
    assert response.wsgi_request.COOKIES == {"a": "b"}
    assert response.wsgi_request.session.session_key is None


def test_a_request_cannot_choose_its_own_charset(client):
    response = client.get("/health/?name=%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assert response.wsgi_request.GET["name"] == "+2AA-"


def test_a_file_of_two_megabytes_gets_through_with_nul_in_it(client):
    response = client.post("/health/", {"file": SimpleUploadedFile("a.xlsx", bytes(2 * 1024**2))})
    assert response.wsgi_request.FILES["file"].size == 2 * 1024**2
    assert response.status_code == 405


def test_a_larger_request_is_refused_unread(client):
    # The test client raises if anything reads past the single byte that is really there.
    response = client.post("/health/", "a", content_type=FORM, CONTENT_LENGTH=str(3 * 1024**2 + 1))
    assert response.status_code == 413


def test_a_huge_address_is_refused(client):
    assert client.get("/health/", {"a": "b" * 16_000}).status_code == 414
