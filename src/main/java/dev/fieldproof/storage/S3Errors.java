package dev.fieldproof.storage;

import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Words;
import java.io.ByteArrayInputStream;
import java.net.URI;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.protocols.query.unmarshall.XmlDomParser;
import software.amazon.awssdk.protocols.query.unmarshall.XmlElement;

/** Reads S3's refusals, and explains failures in terms of Fieldproof's settings. */
final class S3Errors {
    static final String CHECK_KEYS =
            "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or --aws-profile, and what they may access";

    private S3Errors() {}

    static AwsServiceException refusal(int status, byte[] body) {
        AwsErrorDetails details =
                AwsErrorDetails.builder().errorCode(code(body)).build();
        return AwsServiceException.builder()
                .statusCode(status)
                .awsErrorDetails(details)
                .build();
    }

    /** Empty for a HEAD, which has no body, and for a page that a proxy wrote. */
    private static String code(byte[] body) {
        try {
            return XmlDomParser.parse(new ByteArrayInputStream(body))
                    .getOptionalElementByName("Code")
                    .map(XmlElement::textContent)
                    .orElse("");
        } catch (SdkClientException notXml) {
            return "";
        }
    }

    /** A missing bucket is a 404 too, but says nothing about a table. */
    static boolean isMissingKey(Exception failure) {
        return failure instanceof AwsServiceException answer
                && answer.statusCode() == 404
                && !answer.awsErrorDetails().errorCode().equals("NoSuchBucket");
    }

    static String explain(Exception failure, S3Settings settings) {
        String checkAddress =
                "check --s3-endpoint (" + settings.endpoint().map(URI::toString).orElse("not set")
                        + ") and --s3-region (" + settings.region() + ")";
        if (!(failure instanceof AwsServiceException answer)) {
            return Words.reason(failure) + "; " + checkAddress;
        }
        int status = answer.statusCode();
        String reason =
                ("S3 answered " + status + " " + answer.awsErrorDetails().errorCode()).strip();
        if (status == 429 || status >= 500) {
            return reason + "; the store is busy or failing, and " + S3Http.ATTEMPTS + " attempts did not help";
        }
        return reason + "; " + (status == 401 || status == 403 ? CHECK_KEYS : checkAddress);
    }
}
